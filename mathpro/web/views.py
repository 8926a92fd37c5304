"""The client's one page, and its files."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from mathpro.web.files import load_client

POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "font-src 'self'",
        # The QR codes on cards arrive as data URIs.
        "img-src 'self' data:",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        "require-trusted-types-for 'script'",
    ]
)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    response = render(request, "web/index.html", {"files": f"/client/{load_client().version}"})
    response["Content-Security-Policy"] = POLICY
    response["Cache-Control"] = "no-cache"
    return _without_complaint(request, response)


@require_safe
def file(request: HttpRequest, version: str, name: str) -> HttpResponse:
    client = load_client()
    found = client.files.get(name)
    # A page from before an upgrade must not mix its modules with newer ones.
    if found is None or version != client.version:
        raise Http404
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    content = found.plain
    if "gzip" in request.headers.get("Accept-Encoding", "") and len(found.gzipped) < len(content):
        content, headers["Content-Encoding"] = found.gzipped, "gzip"
    return HttpResponse(content, content_type=found.content_type, headers=headers)


def _without_complaint(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Over plain HTTP, browsers ignore Django's opener policy and log an error about it."""
    if not request.is_secure():
        response["Cross-Origin-Opener-Policy"] = "unsafe-none"
    return response
