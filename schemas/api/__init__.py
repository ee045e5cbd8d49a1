"""What the JSON API takes and gives. Its OpenAPI document is made from these schemas."""
