"""Says why a model could not be downloaded, and what to do about it."""

import errno
import ssl
from collections.abc import Iterator
from json import JSONDecodeError
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from huggingface_hub import constants, errors

_FULL = ("No space left", "not enough space", "quota exceeded")
"""hf-xet passes on the system's words, but not its number."""
_UNWRITABLE = (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOTDIR, errno.EEXIST, errno.ENOENT)
_THEN = "then run `clozecraft models download`"


def explain_download(model: str, error: BaseException) -> str:
    chain = list(_chain(error))
    host = urlsplit(constants.ENDPOINT).hostname or constants.ENDPOINT
    if any(isinstance(link, errors.HFValidationError) for link in chain):
        return _unknown(model, host)
    refusal = next((link for link in chain if isinstance(link, errors.HfHubHTTPError)), None)
    if refusal and (reason := _refused(model, host, refusal)):
        return reason
    cause = _on_this_computer(chain) or _on_the_way(host, chain, refusal)
    return f"The model {model} is not on this computer and could not be downloaded. {cause}"


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """The hub's client wraps what its HTTP library or the disk raised."""
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _unknown(model: str, host: str) -> str:
    return (
        f"'{model}' is neither a folder nor a public model on {host}. Check its spelling, or set "
        "HF_TOKEN if it is private."
    )


def _refused(model: str, host: str, error: errors.HfHubHTTPError) -> str | None:
    if isinstance(error, errors.GatedRepoError):
        return (
            f"The model {model} is gated. Accept its terms on its page at {host}, and set HF_TOKEN "
            "to a token of that account."
        )
    if isinstance(error, errors.RevisionNotFoundError):
        return f"{host} does not have the revision of {model} that is needed."
    if isinstance(error, errors.RepositoryNotFoundError):
        return _unknown(model, host)
    return None


def _on_this_computer(chain: list[BaseException]) -> str | None:
    if constants.is_offline_mode():
        return f"Offline mode is on. Unset HF_HUB_OFFLINE and TRANSFORMERS_OFFLINE, {_THEN}."
    cache = constants.HF_HUB_CACHE
    for link in chain:
        number = link.errno if isinstance(link, OSError) else None
        if number == errno.ENOSPC or any(words in str(link) for words in _FULL):
            return f"The disk of {cache} is full. Free some space, or move the cache with HF_HOME."
        # A firewall's refusal has the same numbers, but names no file.
        if isinstance(link, OSError) and number in _UNWRITABLE and link.filename:
            return f"{cache} cannot be written ({link.strerror}). Name another folder in HF_HOME."
    return None


def _on_the_way(
    host: str, chain: list[BaseException], refusal: errors.HfHubHTTPError | None
) -> str:
    said = " ".join(map(str, chain))
    if any(isinstance(link, ssl.SSLCertVerificationError) for link in chain):
        return (
            f"The certificate shown for {host} is not trusted. Check this computer's date. If "
            "your network inspects traffic, name its certificate's file in SSL_CERT_FILE."
        )
    if "socksio" in said:
        return f"Your proxy uses SOCKS, which needs `pip install socksio`. Do that, {_THEN}."
    status = refusal.response.status_code if refusal else None
    if status == 401:
        return f"{host} did not accept your token. Renew or unset HF_TOKEN."
    if status == 429:
        return f"{host} has had too many requests from your network. Try again in a few minutes."
    if (proxy := _proxy(host)) and status in (None, 407, 502):
        return f"It cannot be reached through the proxy {proxy}. Check your proxy settings."
    if status and status >= 500:
        return f"{host} is out of order (error {status}). Try again later."
    if status or any(isinstance(e, JSONDecodeError | errors.FileMetadataError) for e in chain):
        return (
            f"Your network's filter or sign-in page may be blocking {host} "
            f"({f'error {status}' if status else 'a web page answered'}). Open it in a browser."
        )
    if any(isinstance(link, OSError) or "http" in type(link).__module__ for link in chain):
        return f"{host} cannot be reached. Check your internet connection, {_THEN}."
    reason = str(chain[0]).strip().partition("\n")[0]
    return f"The download stopped ({type(chain[0]).__name__}: {reason}). Try again."


def _proxy(host: str) -> str | None:
    """The proxy's address, without any password in it."""
    proxies = {} if proxy_bypass(host) else getproxies()
    address = proxies.get(urlsplit(constants.ENDPOINT).scheme) or proxies.get("all")
    return address and address.rpartition("@")[2]
