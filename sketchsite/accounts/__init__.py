"""Who is asking: signing in, the owners that browsers stand for, and roles."""
