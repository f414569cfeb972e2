"""What a server says, as values: headers, bodies, links, forms, and the result of a request."""
