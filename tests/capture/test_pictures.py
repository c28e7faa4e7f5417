import numpy as np
import pytest
from PIL import Image

from jutsud.capture.pictures import LONGEST_SIDE_PX, read_picture
from jutsud.errors import JutsudError

RED_AS_BGR = [0, 0, 255]


@pytest.mark.parametrize(
    ("name", "picture", "bgr"),
    [
        ("印 100%.png", Image.new("RGB", (8, 6), "red"), RED_AS_BGR),
        ("grey.png", Image.new("L", (8, 6), 90), [90] * 3),
        ("deep.png", Image.new("I;16", (8, 6), 90 * 257), [90] * 3),
        ("clear.png", Image.new("RGBA", (8, 6), (255, 0, 0, 0)), [128] * 3),
        ("opaque.png", Image.new("RGBA", (8, 6), "red"), RED_AS_BGR),
        ("palette.gif", Image.new("RGB", (8, 6), "red"), RED_AS_BGR),
        ("print.jpg", Image.new("CMYK", (8, 6), (0, 255, 255, 0)), RED_AS_BGR),
    ],
)
def test_any_kind_becomes_bgr(tmp_path, name, picture, bgr):
    picture.save(tmp_path / name)
    image = read_picture(tmp_path / name)
    assert (image.shape, image.dtype) == ((6, 8, 3), np.uint8)
    assert image[3, 4].tolist() == bgr


def test_exif_rotation_is_applied(tmp_path):
    picture = Image.new("RGB", (64, 32))
    picture.paste("white", (0, 0, 32, 32))
    exif = Image.Exif()
    exif[0x0112] = 6  # the left edge is the top
    picture.save(tmp_path / "phone.jpg", exif=exif)
    image = read_picture(tmp_path / "phone.jpg")
    assert image.shape == (64, 32, 3)
    assert image[8].mean() > 250 > 5 > image[56].mean()


def test_a_huge_picture_is_shrunk(tmp_path):
    Image.new("L", (8000, 4000), 90).save(tmp_path / "huge.jpg")
    assert read_picture(tmp_path / "huge.jpg").shape == (LONGEST_SIDE_PX // 2, LONGEST_SIDE_PX, 3)


def test_past_the_limit_it_is_refused_unread(tmp_path):
    (tmp_path / "bomb.ppm").write_bytes(b"P6 20000 20000 255\n")
    with pytest.raises(JutsudError, match="over 250 megapixels"):
        read_picture(tmp_path / "bomb.ppm")


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "bmp"])
def test_a_truncated_picture_is_named_with_no_other_noise(tmp_path, capfd, suffix):
    file = tmp_path / f"cut.{suffix}"
    Image.effect_noise((200, 200), 50).save(file)
    file.write_bytes(file.read_bytes()[:5000])
    with pytest.raises(JutsudError, match=f"cut.{suffix}: the picture is damaged"):
        read_picture(file)
    assert capfd.readouterr().err == ""


def test_what_is_no_picture_is_named(tmp_path):
    (tmp_path / "notes.jpg").write_text("hello")
    with pytest.raises(JutsudError, match="not a picture"):
        read_picture(tmp_path / "notes.jpg")
    with pytest.raises(JutsudError, match="No such file"):
        read_picture(tmp_path / "gone.jpg")
