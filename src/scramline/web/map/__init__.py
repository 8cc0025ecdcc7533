"""The map on the page: drawn as SVG by the server, with previews of what a tap would do."""
