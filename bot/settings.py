"""What a host configures, from the environment or a .env file in the current folder."""

from pathlib import Path
from typing import Annotated, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

_UNESCAPED = str.maketrans({code: f"\\{letter}" for code, letter in zip("\a\b\f\n\r\t\v", "abfnrtv", strict=True)})


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TENSEGMENTS_",
        env_file=(".env.txt", ".env"),  # Notepad adds .txt, and may add a byte order mark
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: Path = Field(default_factory=lambda: user_data_path("tensegments") / "tensegments.db")
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None

    @field_validator("database", mode="before")
    @classmethod
    def _with_its_backslashes(cls, path: object) -> object:
        """In .env, double quotes make a tab of the \\t in a Windows path."""
        return path.translate(_UNESCAPED) if isinstance(path, str) else path

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, ids: object) -> object:
        return ids.replace(",", " ").split() if isinstance(ids, str) else ids

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids and not all(0 <= shard < (self.shard_count or 0) for shard in self.shard_ids):
            raise ValueError("TENSEGMENTS_SHARD_IDS needs a TENSEGMENTS_SHARD_COUNT above each id")
        return self
