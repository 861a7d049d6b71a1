# WebKit draws in software and is slow, so this runs only when its file is named, as .ci/run does.
collect_ignore = ["test_rounds.py"]
