"""Image filters, and saving images under safe names."""
