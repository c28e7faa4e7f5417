# yaml-language-server: $schema=../jutsus.schema.json
#
# A game that wants a controller, and a shooter that you aim with your hand.
#
# Set each `app` to your game's program, so that this input goes nowhere else.

profiles:
  controller:
    when: {app: NSUNS4.exe}
    jutsus:
      jump:
        signs: [ox, hare, monkey]
        do: [{key: pad_a}]
      dash:
        signs: [bird, horse, dragon]
        do: [{key: pad_left_stick_up + pad_rt, for: 200ms}]
      guard:  # for as long as the boar is held
        signs: [rat, ox, boar]
        do: [{hold: pad_lt}]
      walk:  # hold the dragon, and move it the way you want to go
        signs: [dog, rat, dragon]
        do: [{steer: left_stick}]
  shooter:
    when: {app: [chocolate-doom, gzdoom]}
    jutsus:
      rocket:  # turn with the hare, and open your hands to fire
        signs: [snake, dragon, hare]
        do: [{steer: mouse, speed: 1.5}, {click: left}]
      auto_run:  # until you cast it again
        signs: [horse, boar, snake]
        do: [{toggle: shift+w}]
