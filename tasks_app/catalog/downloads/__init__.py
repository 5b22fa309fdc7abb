"""Fetching datasets from Hugging Face, GitHub and pip's index into a cache, with every file checked."""

from tasks_app.catalog.downloads.errors import DownloadError
from tasks_app.catalog.downloads.fetch import Download, download
from tasks_app.catalog.downloads.published import PUBLISHED_SOURCES
from tasks_app.catalog.downloads.scenes import SceneFiles
from tasks_app.catalog.downloads.source import is_remote

__all__ = ["PUBLISHED_SOURCES", "Download", "DownloadError", "SceneFiles", "download", "is_remote"]
