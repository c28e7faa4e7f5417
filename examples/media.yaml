# yaml-language-server: $schema=../jutsus.schema.json
#
# Music and video from across the room, with one hand. Media keys work whatever has the focus.

jutsus:
  play_pause:
    signs: [palm, ok, peace]
    do: [{key: media_play_pause}]
  next_track:
    signs: [rock, fist, swipe_right]
    do: [{key: media_next}]
  previous_track:
    signs: [rock, fist, swipe_left]
    do: [{key: media_previous}]
  louder:
    signs: [call, fist, like]
    do: [{key: volume_up}]
    repeat: 250ms  # for as long as the thumb is up
  quieter:
    signs: [call, fist, dislike]
    do: [{key: volume_down}]
    repeat: 250ms
  mute:
    signs: [three, peace, one]
    do: [{key: mute}]
  rest:  # the same signs wake it again
    signs: [peace, rock, call]
    do: [{pause: toggle}]
