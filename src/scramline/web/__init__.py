"""The server: pages, the JSON API, and live updates. It reads input and shows results, and holds no rule."""
