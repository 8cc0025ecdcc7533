"""The GM's map editor: where maps come from, their images, and the pictures on tokens. See docs/map-editor.md."""

from scramline.web.map_editor import api, panels

ROUTES = [*api.ROUTES, *panels.ROUTES]
