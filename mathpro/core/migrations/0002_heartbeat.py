from django.db import migrations


class Migration(migrations.Migration):
    """Renames the model. Its table keeps its name, so no SQL runs."""

    dependencies = [("core", "0001_initial")]

    operations = [
        migrations.AlterModelTable("Pulse", "core_pulse"),
        migrations.RenameModel("Pulse", "Heartbeat"),
    ]
