"""What every page's server must refuse."""

import http.client
from urllib.parse import urlsplit


def assert_guarded(printed, request):
    """`printed` is the address of a server that the test started; `request` is a path of it."""
    address = urlsplit(printed)

    def answer(method, path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", address.port, timeout=60)
        connection.request(method, path, b"" if method == "POST" else None, headers)
        response = connection.getresponse()
        connection.close()
        return response

    assert address.hostname == "127.0.0.1"
    policy = answer("GET", f"/?{address.query}").headers["content-security-policy"]
    assert "default-src 'self';" in policy
    places = ("GET", "/", 200), ("GET", "/static/shared/api.js", 200), ("POST", request, 400)
    for method, path, admitted in places:
        own = f"{path}?{address.query}"
        assert answer(method, own, Origin=f"http://{address.netloc}").status == admitted
        refused = [
            answer(method, path),
            answer(method, f"{path}?token=guess"),
            answer(method, own, Origin="http://example.test"),
            answer(method, own, Origin="null"),
            answer(method, own, Host=f"example.test:{address.port}"),
            answer(method, own, **{"Sec-Fetch-Site": "same-site"}),
        ]
        assert [response.status for response in refused] == [403] * len(refused)
