"""All SQL. Each function takes a connection from `Database`, inside its transaction."""
