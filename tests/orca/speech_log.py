#!/usr/bin/python3
"""A speech-dispatcher module that writes down what it is asked to say."""

import html
import json
import os
import re
import sys
import threading

# Speaking must take some time, or Orca's "read all" never moves on.
SECONDS_PER_WORD = 0.03

output_lock = threading.Lock()
stop = threading.Event()


def send(text):
    with output_lock:
        print(text, flush=True)


def read_block():
    lines = []
    while (line := sys.stdin.readline()) not in (".\n", ""):
        lines.append(line[1:] if line.startswith("..") else line)
    return "".join(lines)


def note(text):
    """Logs the start of an utterance, or with None its end."""
    with open(os.environ["SPEECH_LOG"], "a") as log:
        log.write(json.dumps(text) + "\n")


def talk(ssml):
    words = html.unescape(re.sub(r"<[^>]*>", "", ssml)).split()
    note(" ".join(words))
    send("701 BEGIN")
    was_stopped = stop.wait(SECONDS_PER_WORD * len(words))
    note(None)
    send("703 STOP" if was_stopped else "702 END")


def main():
    talker = None
    while command := sys.stdin.readline().strip():
        if command == "INIT":
            send("299-log\n299 OK LOADED SUCCESSFULLY")
        elif command in ("AUDIO", "LOGLEVEL", "SET"):
            send("203 OK RECEIVING SETTINGS" if command == "SET" else "207 OK RECEIVING SETTINGS")
            read_block()
            send("203 OK SETTINGS RECEIVED")
        elif command.startswith("LIST VOICES"):
            send("200-log\ten\tnone\n200 OK VOICE LIST SENT")
        elif command in ("SPEAK", "CHAR", "KEY", "SOUND_ICON"):
            send("202 OK RECEIVING MESSAGE")
            ssml = read_block()
            if talker:
                talker.join()
            stop.clear()
            send("200 OK SPEAKING")
            talker = threading.Thread(target=talk, args=(ssml,), daemon=True)
            talker.start()
        elif command in ("STOP", "PAUSE"):
            stop.set()
        elif command == "QUIT":
            send("210 OK QUIT")
            break
        else:
            send("300 ERR UNKNOWN COMMAND")


if __name__ == "__main__":
    main()
