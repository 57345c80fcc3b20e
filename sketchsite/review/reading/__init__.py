"""Reading ink with any recogniser, outside a socket: whole, or as a proposal of groups."""
