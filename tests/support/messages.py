from collections import deque

from mathpro.celery import app

app.autodiscover_tasks(force=True)


class Messages:
    """Stands where the broker would, so that a test decides what arrives and how often."""

    def __init__(self):
        self.waiting = deque()

    def hold(self, task_name, args):
        self.waiting.append((task_name, args))

    def deliver(self, *, copies=1):
        """Run the waiting messages, and those that they send in turn."""
        while self.waiting:
            name, args = self.waiting.popleft()
            for _ in range(copies):
                app.tasks[name](*args)

    def drop(self):
        self.waiting.clear()


def sweep():
    """One tick of beat."""
    for name in app.conf.beat_schedule:
        app.tasks[name]()
