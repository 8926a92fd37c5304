"""Running the backup commands in the test's own process."""

from io import StringIO

from django.core.management import call_command

from tests.support.api import Api


def run(*arguments):
    said = StringIO()
    call_command(*map(str, arguments), stdout=said, stderr=said)
    return said.getvalue()


def signs_in(**credentials):
    return Api().request("POST", "auth/login/", credentials).status_code == 200


def card_of(school, pupil):
    return school.organiser.get(f"players/{pupil.id}/card/")["code"]


def reissue(school, pupil):
    return school.organiser.request("POST", f"players/{pupil.id}/card/").json()["code"]


class Laptop:
    def __init__(self, folder, settings):
        self.folder, self.settings = folder, settings

    def back_up(self, name="backup.zip"):
        return run("backup", self.folder / name)

    def restore(self, name="backup.zip"):
        """Restore, and take up any key that it wrote, as the next start would."""
        said = run("restore", self.folder / name)
        if (key := self.folder / "secret-key").exists():
            self.settings.SECRET_KEY = key.read_text()
        return said

    def lose_key(self):
        self.settings.SECRET_KEY = "the key that is made in place of a lost one"
