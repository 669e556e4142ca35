"""Files that a user names on this computer."""

from pathlib import Path

from bot import limits
from bot.errors import UserError
from bot.i18n import _


def read_upload(path: Path) -> bytes:
    """One byte past the limit is enough for the reader to refuse it."""
    try:
        with path.expanduser().open("rb") as file:
            return file.read(limits.UPLOAD_BYTES + 1)
    except OSError as error:
        raise UserError(_("I cannot read {path}: {cause}.").format(path=path, cause=error.strerror)) from None
