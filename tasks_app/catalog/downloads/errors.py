"""How a download fails."""


class DownloadError(Exception):
    """A download cannot go on. The message is one sentence: the cause and the way out."""


class StaleListingError(DownloadError):
    """A file that the listing names is not there, so the listing must not be used again."""
