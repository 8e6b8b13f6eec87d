"""The default `verify`: judges cases by their behaviour, and finds blame by experiment."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import VerifyHost
from c89.contracts.verify import VerifyAnswer, VerifyRequest
from c89.core.kit.verifying.campaign import verify


@hookimpl
def c89_verify(request: VerifyRequest, host: VerifyHost) -> VerifyAnswer:
    return verify(request, host)
