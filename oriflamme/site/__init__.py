"""The course as static files. `hosts/web/` is what runs in them."""
