"""Datasets on the Hugging Face Hub.

The library resolves, lists, addresses and signs in. Its own downloads are not used: they accept wrong bytes
of the right length, pass off a partial folder as whole when the Hub fails, and cost two requests a file.
"""

from collections.abc import Callable

import httpx2
from huggingface_hub import HfApi, RepoFile, constants, errors, hf_hub_url, set_client_factory
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

from tasks_app.catalog.downloads.errors import DownloadError
from tasks_app.catalog.downloads.listing import Listing, RemoteFile
from tasks_app.catalog.downloads.remote import Remote, endpoint
from tasks_app.catalog.downloads.source import Source, commit_id, is_commit


class Hub(Remote):
    title = "Hugging Face"
    token_variable = "HF_TOKEN"

    def __init__(self, source: Source, say: Callable[[str], None]) -> None:
        if constants.is_offline_mode():
            raise DownloadError(f"{source} is not in the cache and HF_HUB_OFFLINE is set; unset it to fetch.")
        # Telemetry costs a request of its own, to whatever HF_ENDPOINT was when the library was imported.
        constants.HF_HUB_DISABLE_TELEMETRY = True
        self._api = HfApi(endpoint=endpoint("HF_ENDPOINT", "https://huggingface.co"))
        self._headers = build_hf_headers()
        super().__init__(source, say)

    def _listing(self) -> Listing:
        set_client_factory(lambda: self.client)  # the library's own has no timeout, and retries for 23 s
        try:
            commit = self._commit()
            entries = self._api.list_repo_tree(
                self.source.repository, repo_type="dataset", revision=commit, recursive=True
            )
            return Listing(commit, [_file(entry) for entry in entries if isinstance(entry, RepoFile)])
        except errors.HFValidationError as error:
            raise self.no_such_repository() from error
        except errors.HfHubHTTPError as error:
            raise self.refusal(error.response) from error

    def _commit(self) -> str:
        if is_commit(self.source.revision):
            return self.source.revision
        dataset = self._api.dataset_info(self.source.repository, revision=self.source.revision)
        return commit_id(dataset.sha or "")

    def file_request(self, commit: str, file: RemoteFile) -> httpx2.Request:
        address = hf_hub_url(
            self.source.repository,
            file.path,
            repo_type="dataset",
            revision=commit,
            endpoint=self._api.endpoint,
        )
        return self.client.build_request("GET", address, headers=self._headers)

    def refusal(self, response: httpx2.Response) -> DownloadError:
        code = response.headers.get("X-Error-Code")
        if code == "GatedRepo":
            return DownloadError(
                f"{self.source.repository} is gated; accept its terms on Hugging Face, then set HF_TOKEN."
            )
        if code == "RevisionNotFound":
            return self.no_such_revision()
        # To someone who is not signed in, the Hub does not admit whether a repository exists.
        if code == "RepoNotFound" or (response.status_code == 401 and "authorization" not in self._headers):
            return self.no_such_repository()
        return super().refusal(response)


def _file(entry: RepoFile) -> RemoteFile:
    if entry.lfs:
        return RemoteFile(entry.path, entry.lfs.size, entry.lfs.sha256, "sha256")
    return RemoteFile(entry.path, entry.size, entry.blob_id)
