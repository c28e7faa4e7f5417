collect_ignore = ["inside"]  # these run in the guest: see test_guest.py
