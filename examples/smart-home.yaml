# yaml-language-server: $schema=../jutsus.schema.json
#
# A desk light that answers your jutsus, through Home Assistant.
# It needs your server's address, your light's name and an access token.
#
# Make the token under Security in your Home Assistant profile. Take it out before you share this.

x-login: &login {Authorization: Bearer YOUR_TOKEN}

jutsus:
  fireball:  # the game gets its key, and the room glows
    signs: [snake, ram, monkey, boar, horse, tiger]
    do:
      - key: 1
      - request: http://127.0.0.1:8123/api/services/light/turn_on
        headers: *login
        json: {entity_id: light.desk, rgb_color: [255, 80, 0], brightness: 255}
  lights_out:
    signs: [dragon, rat, bird]
    do:
      - request: http://127.0.0.1:8123/api/services/light/turn_off
        headers: *login
        json: {entity_id: light.desk}
