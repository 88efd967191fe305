"""The browser door: pages made by the server, which call the same use-cases as chat."""
