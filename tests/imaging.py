"""Images to test with."""

from io import BytesIO

from PIL import Image

RED, BLUE = (220, 30, 30), (30, 30, 220)


def halves(size=(300, 200)):
    """Red at the left, and blue at the right."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    return image


def saved(image=None, kind="PNG", **options):
    (image or halves()).save(file := BytesIO(), kind, **options)
    return file.getvalue()
