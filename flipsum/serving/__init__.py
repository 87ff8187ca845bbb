"""Running the site's processes, and what stands between the web server and Django."""
