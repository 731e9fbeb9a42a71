import pytest
from packaging.requirements import Requirement

from klondike_site import paths

LAST_FOR_INTEL_MACS = {
    "argon2-cffi-bindings": "==25.1.0",
    "llvmlite": "==0.45.1",
    "numba": "==0.62.1",
}


def pins(system, machine):
    lines = (paths.ROOT / "requirements.txt").read_text().splitlines()
    wanted = [Requirement(line) for line in lines if line and not line.startswith("#")]
    platform = {"sys_platform": system, "platform_machine": machine}
    return sorted(
        (each.name, str(each.specifier))
        for each in wanted
        if not each.marker or each.marker.evaluate(platform)
    )


@pytest.mark.parametrize("other", [("linux", "x86_64"), ("linux", "aarch64"), ("darwin", "arm64")])
def test_intel_macs_get_the_same_packages_in_releases_that_have_wheels_for_them(other):
    intel = pins("darwin", "x86_64")
    assert [name for name, _ in intel] == list(dict(pins(*other)))
    assert LAST_FOR_INTEL_MACS.items() <= set(intel) - set(pins(*other))
