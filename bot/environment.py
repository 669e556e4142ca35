"""The host's settings, from the environment or from `.env` in the current folder."""

import os
from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict
from tzlocal import get_localzone

from bot.errors import UserError
from bot.i18n import _


class Environment(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    evencourt_db: Path = Field(default_factory=lambda: user_data_path("evencourt", False) / "evencourt.db")
    evencourt_message_content: bool = True
    tz: str | None = None

    @field_validator("evencourt_db")
    @classmethod
    def _at_home(cls, path: Path) -> Path:
        return path.expanduser()


def load() -> Environment:
    try:
        environment = Environment()
    except ValidationError as error:
        # Pydantic's own message quotes the input, which may hold the token.
        [first, *_others] = error.errors(include_input=False)
        message = _("The setting {name} is wrong: {cause}.")
        raise UserError(message.format(name=str(first["loc"][0]).upper(), cause=first["msg"])) from None
    if environment.tz:
        os.environ["TZ"] = environment.tz  # where tzlocal looks first
    try:
        get_localzone()
    except KeyError, ValueError:
        raise UserError(
            _("The host's time zone is unknown: set TZ to a name such as Europe/London.")
        ) from None
    return environment
