"""How a zip gets its notices and Windows' runtime, from small archives that are made here."""

import hashlib
import json
from contextlib import closing

import pytest

from portable_zip import INCOMPLETE, CannotPack, compiled_in, notices, python_org, supplements
from portable_zip.conda import Package
from portable_zip.downloads import Downloads
from portable_zip.systems import SYSTEMS
from support.mirror import HANG_UP, Mirror, tar_of, zip_of

SOURCE = "/www.python.org/ftp/python/3.14.2/Python-3.14.2.tar.xz"
EMBEDDED = "/www.python.org/ftp/python/3.14.2/python-3.14.2-embed-amd64.zip"
TEXT = "© Åsa\r\n\r\n".encode("latin-1")  # any decoding or tidying would change it
RUNTIME = {"vcruntime140.dll": b"one", "vcruntime140_1.dll": b"two"}
PYTHON = {"Python-3.14.2/Doc/license.rst": TEXT, "Python-3.14.2/README.rst": b""}
CRATE = tar_of({"pem-4.0.0/LICENSE.md": TEXT, "pem-4.0.0/src/license.rs": b""})


@pytest.fixture
def mirror():
    with closing(Mirror()) as started:
        started.answers[SOURCE] = tar_of(PYTHON, "xz")
        started.answers[EMBEDDED] = zip_of(RUNTIME | {"LICENSE.txt": TEXT, "python.exe": b""})
        started.answers["/static.crates.io/crates/pem/pem-4.0.0.crate"] = CRATE
        yield started


@pytest.fixture
def add(mirror, tmp_path):
    """Adds supplements to an empty zip, and returns all that it then holds."""

    def add(wanted):
        (root := tmp_path / "zip").mkdir()
        supplements.add_all(root, wanted, Downloads(mirror.url))
        return files_in(root)

    return add


def files_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def write(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return folder


def part(name, purl=None, archive=CRATE, **fields):
    hashes = [{"alg": "SHA-256", "content": hashlib.sha256(archive).hexdigest()}]
    purl = purl or f"pkg:cargo/{name}@4.0.0"
    return {"name": name, "version": "4.0.0", "purl": purl, "hashes": hashes, **fields}


def compiled_from(site, *parts):
    bill = json.dumps({"components": parts}).encode()
    return compiled_in.supplements(write(site, {"cryptography-1.dist-info/sboms/a.json": bill}))


def test_windows_gets_the_runtime_with_its_terms(add):
    assert add(python_org.supplements(SYSTEMS["windows"], "3.14.2")) == {
        "python/vcruntime140.dll": b"one",
        "python/vcruntime140_1.dll": b"two",
        "licences/microsoft-runtime/LICENSE.txt": TEXT,
        "licences/python-3.14.2/license.rst": TEXT,
    }


@pytest.mark.parametrize("system", ["linux", "mac", "intel-mac"])
def test_the_others_get_only_pythons_notices(add, system):
    wanted = python_org.supplements(SYSTEMS[system], "3.14.2")
    assert add(wanted) == {"licences/python-3.14.2/license.rst": TEXT}


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (None, "answered 404"),
        (HANG_UP, "out of reach"),
        (b"<html>Log in to this Wi-Fi</html>", "not a whole archive"),
        (zip_of(RUNTIME), "no file like LICENSE"),
    ],
    ids=["missing", "no answer", "a login page", "no terms"],
)
def test_a_zip_without_the_runtime_says_so_and_why(mirror, add, answer, reason):
    mirror.answers[EMBEDDED] = answer
    files = add(python_org.supplements(SYSTEMS["windows"], "3.14.2"))
    assert set(files) == {INCOMPLETE, "licences/python-3.14.2/license.rst"}
    assert "Visual C++ runtime" in files[INCOMPLETE].decode()
    assert reason in files[INCOMPLETE].decode()


def test_a_download_that_was_cut_short_is_lacking(mirror, add):
    mirror.answers[SOURCE] = mirror.answers[SOURCE][:100]
    [(name, text)] = add(python_org.supplements(SYSTEMS["linux"], "3.14.2")).items()
    assert (name, b"not a whole archive" in text) == (INCOMPLETE, True)


def test_each_part_that_is_compiled_in_brings_its_own_notices(mirror, add, tmp_path):
    openssl = mirror.answers["/ssl.example/ssl.tar.gz"] = tar_of({"ssl/LICENSE.txt": b"Apache"})
    wanted = compiled_from(
        tmp_path,
        part("pem"),
        part("ssl", "pkg:generic/ssl@4.0.0?download_url=https://ssl.example/ssl.tar.gz", openssl),
        part("cc", scope="excluded"),
        part("cryptography-x509", "pkg:cargo/cryptography-x509@4.0.0?download_url=file://x509"),
    )
    assert add(wanted) == {
        "licences/cryptography-parts/pem-4.0.0/LICENSE.md": TEXT,
        "licences/cryptography-parts/ssl-4.0.0/LICENSE.txt": b"Apache",
    }


def test_a_crate_that_is_not_the_one_compiled_in_is_lacking(add, tmp_path):
    [(name, text)] = add(compiled_from(tmp_path, part("pem", archive=b"another"))).items()
    assert (name, b"checksum is wrong" in text) == (INCOMPLETE, True)


def test_a_host_that_does_not_answer_is_asked_once(mirror, add, tmp_path):
    mirror.answers = {"*": HANG_UP}
    lacking = add(compiled_from(tmp_path, part("pem"), part("asn1")))[INCOMPLETE].decode()
    assert (lacking.count("out of reach"), len(mirror.asked)) == (2, 1)


def test_four_zips_share_one_download(mirror, tmp_path):
    downloads = Downloads(mirror.url)
    for name, system in SYSTEMS.items():
        supplements.add_all(tmp_path / name, python_org.supplements(system, "3.14.2"), downloads)
    assert mirror.asked == [SOURCE, EMBEDDED]


@pytest.mark.parametrize("parts", [[], [part("zlib", "pkg:generic/zlib@4.0.0")]])
def test_parts_that_cannot_be_traced_stop_the_build(tmp_path, parts):
    with pytest.raises(CannotPack, match="cryptography"):
        compiled_from(tmp_path, *parts)


def wheel(name, *paths):
    home = f"{name}-1.dist-info"
    files = {f"{home}/{path}": TEXT for path in paths}
    files[f"{home}/METADATA"] = f"Name: {name}\nVersion: 1\n".encode()
    return files | {f"{home}/RECORD": "\n".join(files).encode()}


def test_the_notices_of_packages_are_copied_file_by_file(tmp_path):
    zlib = write(tmp_path / "zlib", {"info/licenses/LICENSE": TEXT, "info/licenses/a/LICENSE": b""})
    page = {"kortnet/frontends/web/static/licences.txt": TEXT}
    site = write(tmp_path / "site", page | wheel("new", "licenses/MIT") | wheel("old", "COPYING"))
    packages = [Package("zlib", "2", "Zlib", zlib), Package("sqlite", "3", "blessing", tmp_path)]
    notices.copy_notices(tmp_path / "licences", SYSTEMS["linux"], packages, site)
    assert files_in(tmp_path / "licences") == {
        "zlib-2/LICENSE": TEXT,
        "zlib-2/a/LICENSE": b"",
        "new-1/MIT": TEXT,
        "old-1/COPYING": TEXT,
        "kortnet-page/licences.txt": TEXT,
    }


def test_a_package_without_a_notice_stops_the_build(tmp_path):
    site = write(tmp_path / "site", wheel("bare"))
    with pytest.raises(CannotPack, match="bare-1 came without its licence"):
        notices.copy_notices(tmp_path / "licences", SYSTEMS["linux"], [], site)
