"""The WebSocket on which a sketch is drawn and watched. docs/reference/protocol.md describes it."""
