from mathpro.core import serializers
from mathpro.rosters.readers import entries


def test_a_name_in_a_file_is_tidied_as_a_typed_one_is():
    assert entries.MAX_NAME == serializers.MAX_NAME
    for name in (" Zoe\u0308 \t Lee\n", "Ann\xa0Ray", "\ufb01ona", "\uff14A", "\u5c71\u3000\u7530"):
        assert entries.tidy_name(name) == serializers.tidy_name(name)
