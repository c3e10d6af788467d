"""Add a release's pages and data to `oriflamme/released.json`, so that later releases renew users' copies of them.

Name the release's commit or tag. Without one, the working tree is added.
"""

import io
import json
import subprocess
import sys
import tarfile

from oriflamme import course
from oriflamme.records import files, shipped


def contents_at(commit: str) -> dict[str, bytes]:
    archived = subprocess.run(["git", "archive", commit, *course.PARTS], cwd=shipped.COURSE, stdout=subprocess.PIPE)
    if archived.returncode:
        sys.exit(archived.returncode)
    with tarfile.open(fileobj=io.BytesIO(archived.stdout)) as archive:
        members = (member for member in archive if member.isfile() and course.belongs(member.name))
        return {member.name: file.read() for member in members if (file := archive.extractfile(member))}


def add(contents: dict[str, bytes]) -> None:
    released = course.released()
    for name, content in contents.items():
        digests = [course.digest(content), course.cells_digest(content) if course.is_page(name) else None]
        released[name] = list(dict.fromkeys([*released.get(name, []), *filter(None, digests)]))
    lines = (f"  {json.dumps(name)}: {json.dumps(digests)}" for name, digests in sorted(released.items()))
    files.write(course.RELEASED, "{\n" + ",\n".join(lines) + "\n}\n", overwrite=True)


if __name__ == "__main__":
    add(contents_at(sys.argv[1]) if sys.argv[1:] else course.contents())
