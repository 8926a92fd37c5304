"""Login cards."""

from uuid import UUID

from mathpro.core.shapes import about, shape
from mathpro.schools.serializers.players import PlayerNameShape


@shape
class CardShape:
    code: str


@shape
class LoginCardShape:
    player: PlayerNameShape
    id: UUID = about("The pupil's.")
    name: str
    alias: str
    hint: str = about("Tells namesakes apart.")
    classroom_name: str
    code: str
    url: str = about("Signs the pupil in. The code is in the fragment.")
    qr: str = about("`url` as a QR code, in an SVG data URI.")
