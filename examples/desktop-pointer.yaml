# yaml-language-server: $schema=../jutsus.schema.json
#
# Point, click and scroll with one hand. Move the last sign to aim, and open your hand to click.

jutsus:
  point:
    signs: [rock, call, one]
    do: [{steer: pointer}, {click: left}]
  context_menu:
    signs: [rock, call, peace]
    do: [{steer: pointer}, {click: right}]
  browse:  # raise or lower the fist
    signs: [rock, call, fist]
    do: [{steer: scroll}]
