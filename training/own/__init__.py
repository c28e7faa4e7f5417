"""Models for one player, from the shipped ones and that player's recordings. Needs no corpus."""
