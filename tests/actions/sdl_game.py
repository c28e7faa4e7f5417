"""A game: it polls the keyboard 30 times a second, and prints each press and each text."""

import json

import pygame

pygame.display.init()
pygame.display.set_mode((300, 300))
pygame.key.start_text_input()
clock, was_down, focused = pygame.time.Clock(), False, False
while True:
    for event in pygame.event.get():
        if event.type == pygame.TEXTINPUT:
            print("text", json.dumps(event.text), flush=True)
        elif event.type == pygame.QUIT:
            raise SystemExit
    if pygame.key.get_focused() and not focused:
        focused = True
        print("ready", flush=True)
    down = pygame.key.get_pressed()[pygame.K_UP]
    if down and not was_down:
        print("press", flush=True)
    was_down = down
    clock.tick(30)
