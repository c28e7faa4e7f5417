# yaml-language-server: $schema=../jutsus.schema.json
#
# Spells on the digit keys, with a second bar on Shift.
#
# Set `app` to your game's program, so that these keys go nowhere else.

x-spell: &spell  # a section that starts with x- only holds anchors
  cooldown: 1.5s

profiles:
  adventure:
    when: {app: [Wow.exe, WowClassic.exe, World of Warcraft]}
    jutsus:
      fire:
        <<: *spell
        signs: [snake, dragon, hare, tiger]
        do: [{key: 1}]
      lightning:
        <<: *spell
        signs: [ox, hare, monkey]
        do: [{key: 2}]
      shield:
        <<: *spell
        signs: [tiger, hare, boar, dog]
        do: [{key: 3}]
      blizzard:  # aimed at the ground under the pointer
        <<: *spell
        signs: [dragon, bird, rat]
        do: [{key: shift+1}, {wait: 150ms}, {click: left}]
      drain:  # channelled while the horse is held
        signs: [rat, ox, horse]
        do: [{hold: shift+2}]
      mount:
        signs: [boar, dog, bird, monkey, ram]
        do: [{key: 0}]
        cooldown: 10s
        max_gap: 3s
      thanks:
        signs: [palm, ok, like]
        do: [{key: enter}, {type: "Thanks, all!"}, {key: enter}]
        cooldown: 30s
