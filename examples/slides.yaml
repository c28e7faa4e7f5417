# yaml-language-server: $schema=../jutsus.schema.json
#
# A talk with no clicker. A speaker's hands are never still, so each jutsu opens with
# two signs that nobody makes by chance.

settings:
  overlay: false  # it would show on the projector
  sounds: false

jutsus:
  next_slide:
    signs: [rock, fist, swipe_left]
    do: [{key: page_down}]
    cooldown: 1s
  previous_slide:
    signs: [rock, fist, swipe_right]
    do: [{key: page_up}]
    cooldown: 1s
  start_show:
    signs: [ram, snake, tiger]
    do: [{key: f5}]
  black_screen:
    signs: [rock, call, fist]
    do: [{key: b}]
  end_show:
    signs: [boar, dog, bird]
    do: [{key: esc}]
