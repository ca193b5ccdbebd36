"""A private desktop with Orca and a browser. It presses real keys, and returns what is said."""

import contextlib
import json
import os
import signal
import subprocess
import tempfile
import time
from pathlib import Path

ORCA_SETTINGS = {
    "general": {
        "enableKeyEcho": False,
        "enableBraille": False,
        "enableSound": False,
        "sayAllOnLoad": False,
    },
    "profiles": {"default": {"profile": ["Default", "default"]}},
    "pronunciations": {},
    "keybindings": {},
}

CHROMIUM_FLAGS = """--force-renderer-accessibility --disable-gpu --disable-quic --no-first-run
--disable-background-networking --disable-component-update --disable-sync --password-store=basic
--test-type --start-maximized"""

FIREFOX_SETTINGS = {
    "app.normandy.enabled": False,
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.translations.enable": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "termsofuse.bypassNotification": True,
}


def wait_for(what, condition, seconds=90):
    end = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > end:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(0.05)


def end_process_group(process):
    for sign in (signal.SIGTERM, signal.SIGKILL):
        with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, sign)
            process.wait(1.5)


class Desktop(contextlib.ExitStack):
    def __init__(self):
        super().__init__()
        self.home = Path(self.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.log = self.write("speech.jsonl", "")
        self.heard = 0
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.home),
            "XDG_RUNTIME_DIR": str(self.home),
            "XDG_SESSION_TYPE": "x11",
            "LANG": "C.UTF-8",
            "LANGUAGE": "en_US",
            "GSETTINGS_BACKEND": "memory",
            "ACCESSIBILITY_ENABLED": "1",
            "GNOME_ACCESSIBILITY": "1",
            "SPEECHD_ADDRESS": f"unix_socket:{self.home}/speech.sock",
            "SPEECHD_CMD": "/bin/false",
            "SPEECH_LOG": str(self.log),
        }

    def write(self, name, text):
        path = self.home / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    def start(self, *command, stdout=subprocess.DEVNULL):
        process = subprocess.Popen(
            command,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
        )
        self.callback(end_process_group, process)
        return process

    def first_line_of(self, *command):
        return self.enter_context(self.start(*command, stdout=subprocess.PIPE).stdout).readline().strip()

    def run(self, *command):
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True, check=False)
        return done.stdout

    def open(self, page, browser):
        self.start_display()
        self.start_orca()
        (self.start_firefox if browser == "firefox" else self.start_chromium)(page.as_uri())
        signs = ("Finished loading", "document web", "Page has")
        wait_for("the page", lambda: any(sign in self.log.read_text() for sign in signs))
        time.sleep(3)
        self.listen()

    def start_display(self):
        screen = ("-screen", "0", "1280x1024x24", "-nolisten", "tcp", "-noreset")
        self.environment["DISPLAY"] = ":" + self.first_line_of("Xvfb", "-displayfd", "1", *screen)
        address = f"--address=unix:path={self.home}/bus"
        bus = self.first_line_of("dbus-daemon", "--session", "--nofork", "--print-address", address)
        # The second keeps the browser off the machine's own bus.
        self.environment.update(DBUS_SESSION_BUS_ADDRESS=bus, DBUS_SYSTEM_BUS_ADDRESS=bus)
        self.start("/usr/libexec/at-spi-bus-launcher", "--launch-immediately", "--a11y=1", "--screen-reader=1")
        wait_for("the accessibility bus", lambda: "unix:" in self.run("xprop", "-root", "AT_SPI_BUS"))
        self.start("openbox")
        self.run("xset", "r", "off")

    def start_orca(self):
        stock = Path("/etc/speech-dispatcher/speechd.conf").read_text().splitlines()
        settings = [line for line in stock if line.startswith("SymbolsPreproc")]
        module = Path(__file__).resolve().with_name("speech_log.py")
        settings += ['AudioOutputMethod "libao"', f'AddModule "log" "{module}" "/dev/null"', "DefaultModule log"]
        folder = self.write("speech/speechd.conf", "\n".join(settings) + "\n").parent
        self.write(".libao", "default_driver=null\n")
        socket = self.home / "speech.sock"
        places = ("-C", folder, "-S", socket, "-P", folder / "pid", "-L", folder)
        self.start("speech-dispatcher", "-s", "-t", "0", "-c", "unix_socket", *places)
        wait_for("speech-dispatcher", socket.exists)
        self.start("orca", "-u", self.write("orca/user-settings.conf", json.dumps(ORCA_SETTINGS)).parent)
        wait_for("Orca", lambda: "Screen reader on" in self.log.read_text())

    def start_chromium(self, address):
        flags = [*CHROMIUM_FLAGS.split(), "--host-resolver-rules=MAP * ~NOTFOUND"]
        # Chromium does not start as root with its sandbox.
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        self.start("chromium", *flags, f"--user-data-dir={self.home}/profile", address)

    def start_firefox(self, address):
        lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in FIREFOX_SETTINGS.items()]
        profile = self.write("profile/user.js", "\n".join(lines)).parent
        self.start("firefox-esr", "--no-remote", "--profile", profile, address)

    def listen(self):
        """What is said until there is a second of silence, or five before the first word."""
        said, last, is_talking = [], time.monotonic(), False
        while is_talking or time.monotonic() - last < (1 if said else 5):
            # What follows the last line end is half written.
            for line in self.log.read_text().split("\n")[self.heard : -1]:
                text = json.loads(line)
                self.heard, last, is_talking = self.heard + 1, time.monotonic(), text is not None
                said += [text] if text else []
            time.sleep(0.02)
        return " ".join(said)

    def press(self, key):
        self.run("xdotool", "key", "--delay", "40", key)
        return self.listen()

    def press_until(self, key, words, most):
        """What each press says, up to the one that says `words`."""
        said = []
        while len(said) < most:
            said.append(self.press(key))
            if words in said[-1]:
                return said
        raise AssertionError(f"{most} presses of {key} never said {words!r}: {said}")
