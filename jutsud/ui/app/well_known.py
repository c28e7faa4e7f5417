"""The jutsus that fans know, with their signs as fan references list them."""

_SIGNS = {
    "Fireball": "snake ram monkey boar horse tiger",
    "Clone": "ram snake tiger",
    "Chidori": "ox hare monkey",
    "Summoning": "boar dog bird monkey ram",
    "Substitution": "ram boar ox dog snake",
    "Phoenix flower": "rat tiger dog ox hare tiger",
    "Dragon flame": "snake dragon hare tiger",
    "Fanged pursuit": "tiger snake dragon dog",
    "Mud wall": "tiger hare boar dog",
    "Water wall": "tiger snake rat snake tiger",
    "Water trumpet": "dragon tiger hare",
    "Water shark": "tiger ox dragon hare bird dragon ram",
    "Long chidori": "ox hare monkey dragon rat bird ox snake dog tiger monkey",
    "Reanimation": "tiger snake dog dragon clap",
    "Water dragon": (
        "ox monkey hare rat boar bird ox horse bird rat tiger dog tiger snake ox ram snake boar "
        "ram rat mizunoe monkey bird dragon bird ox horse ram tiger snake rat monkey hare boar "
        "dragon ram rat ox monkey bird mizunoe rat boar bird"
    ),
}
WELL_KNOWN = {name: tuple(signs.split()) for name, signs in _SIGNS.items()}
