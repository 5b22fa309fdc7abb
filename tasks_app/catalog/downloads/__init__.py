"""Fetching datasets from Hugging Face, GitHub and pip's index into a cache."""

from tasks_app.catalog.downloads.fetch import Download, download, download_scene_source
from tasks_app.catalog.downloads.sources import PUBLISHED_SOURCES, DownloadError, is_remote

__all__ = ["PUBLISHED_SOURCES", "Download", "DownloadError", "download", "download_scene_source", "is_remote"]
