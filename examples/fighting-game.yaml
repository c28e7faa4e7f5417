# yaml-language-server: $schema=../jutsus.schema.json
#
# Motion inputs and combos, for a character who faces right.
# WASD moves; U and I punch, J and K kick.
#
# Set `app` to your game's program, so that these keys go nowhere else.

settings:
  max_gap: 1.2s     # a cast broken off in a fight is forgotten sooner
  press_time: 34ms  # two frames at 60 FPS

profiles:
  fight:
    when: {app: StreetFighter6.exe}
    jutsus:
      fireball:  # down, down-forward, forward and punch
        signs: [snake, ram, tiger]
        do: [{key: s}, {key: s+d}, {key: d+u}]
      uppercut:  # forward, down, down-forward and punch
        signs: [ox, hare, monkey]
        do: [{key: d}, {key: s}, {key: s+d+i}]
      sonic_boom:  # charge back, then forward and punch
        signs: [bird, horse, dragon]
        do: [{key: a, for: 900ms}, {key: d+u}]
      super:
        signs: [boar, dog, bird, monkey, ram]
        do: [{key: s}, {key: s+d}, {key: d}, {key: s}, {key: s+d}, {key: d+k}]
        cooldown: 5s
      block:  # back, for as long as the boar is held
        signs: [rat, boar]
        do: [{hold: a}]
