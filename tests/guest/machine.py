"""Boots Debian's kernel in QEMU, and runs a command there on this machine's own programs.

The guest has no disk and no network. It sees /usr, /etc, Python and the checkout, read-only.
"""

import compileall
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

REPOSITORY = Path(__file__).parents[2]
KERNEL = REPOSITORY / "build" / "guest" / "vmlinuz"
PROGRAMS = ["qemu-system-x86_64", "busybox", "udevadm", "v4l2-ctl", "sway", "swaylock", "wev"]

_MODULES = ["virtio_pci", "9pnet_virtio", "9p", "evdev", "uinput", "vivid"]


class Accelerator(NamedTuple):
    options: list[str]
    timeout_s: int


_KVM = Accelerator(["-accel", "kvm", "-cpu", "host", "-smp", "2"], 400)
# The guest's clock counts its instructions, so neither emulation nor a busy host makes it late.
_EMULATION = Accelerator(["-accel", "tcg", "-cpu", "max", "-icount", "shift=0"], 2400)
_KVM_TRIAL_S = 15
LONGEST_S = _KVM.timeout_s + _EMULATION.timeout_s + 100

_INIT = """\
#!/busybox sh
b=/busybox
$b mkdir -p /proc /sys /dev /run /tmp
$b mount -t proc proc /proc
$b mount -t sysfs sysfs /sys
$b mount -t devtmpfs dev /dev
$b mkdir -m 1777 /dev/shm
for folder in bin sbin lib lib64; do $b ln -s usr/$folder /$folder; done
for module in {modules}; do $b insmod /modules/$module.ko; done
share() {{
    $b mkdir -p "$2"
    $b mount -t 9p -o "trans=virtio,version=9p2000.L,msize=512000,$3" "$1" "$2"
}}
{shares}
export PATH=/usr/sbin:/usr/bin HOME=/tmp LANG=C.UTF-8
cd {repository}
{command}
$b poweroff -f
"""


def accelerators(folder):
    """KVM if it works here, then emulation. Nested in another guest, KVM may open and hang."""
    cpu = Path("/proc/cpuinfo").read_text(encoding="utf-8")
    if Path("/dev/kvm").exists() and re.search(r"\b(vmx|svm)\b", cpu):
        trial = [sys.executable, "-c", "import numpy; print(6 * 7, 'works')"]
        if "42 works" in run(trial, folder, _KVM._replace(timeout_s=_KVM_TRIAL_S)):
            return [_KVM, _EMULATION]
    return [_EMULATION]


def run(command, folder, accelerator):
    """Returns what the guest printed. It can write to `folder`, under the same path."""
    compileall.compile_dir(REPOSITORY / "jutsud", quiet=1)  # far quicker here than there
    shares = {f"share{number}": path for number, path in enumerate(_host_folders())}
    mounts = [["share", tag, path, "ro,cache=loose"] for tag, path in shares.items()]
    mounts.append(["share", "results", folder, "rw"])
    exports = [(tag, path, "on") for tag, path in shares.items()] + [("results", folder, "off")]
    qemu = ["qemu-system-x86_64", *accelerator.options, "-m", "1536", "-nodefaults", "-no-reboot"]
    qemu += ["-display", "none", "-nic", "none", "-serial", "stdio"]
    qemu += ["-kernel", KERNEL, "-initrd", _initrd(folder, mounts, command)]
    qemu += ["-append", "console=ttyS0 quiet panic=-1 mitigations=off cryptomgr.notests"]
    for tag, path, read_only in exports:
        options = f"mount_tag={tag},readonly={read_only},security_model=none,multidevs=remap"
        qemu += ["-virtfs", f"local,path={str(path).replace(',', ',,')},{options}"]
    console, timeout_s = folder / "console.log", accelerator.timeout_s
    with console.open("wb") as file:
        try:
            subprocess.run(
                qemu, stdin=subprocess.DEVNULL, stdout=file, stderr=file, timeout=timeout_s
            )
        except subprocess.TimeoutExpired:
            file.write(f"\nStopped after {timeout_s} s.\n".encode())
    return console.read_text(encoding="utf-8", errors="replace")


def _host_folders():
    base_python = Path(sys._base_executable).parents[1]  # may be a link to the base prefix
    wanted = {Path("/usr"), Path("/etc"), REPOSITORY, base_python}
    wanted |= {Path(sys.prefix), Path(sys.base_prefix), Path(sys.executable).resolve().parents[1]}
    wanted.discard(Path("/"))
    return sorted(path for path in wanted if not wanted & set(path.parents))


def _initrd(folder, mounts, command):
    root = folder / "initrd"
    (root / "modules").mkdir(parents=True)
    modules = _with_dependencies(_MODULES)
    for module in modules:
        shutil.copy(_module_file(module), root / "modules")
    shutil.copy(shutil.which("busybox"), root)
    init = _INIT.format(
        modules=" ".join(module for module in modules if module != "vivid"),  # tests plug it in
        shares="\n".join(_quoted(mount) for mount in mounts),
        repository=_quoted([REPOSITORY]),
        command=_quoted(command),
    )
    (root / "init").write_text(init, encoding="utf-8")
    (root / "init").chmod(0o755)
    pack = "busybox find . | busybox cpio -o -H newc > ../initrd.cpio"
    subprocess.run(pack, shell=True, cwd=root, check=True, capture_output=True)
    return folder / "initrd.cpio"


def _with_dependencies(modules):
    """In the order in which they must be loaded."""
    ordered = []
    for module in modules:
        needs = re.search(rb"\bdepends=([^\0]*)", _module_file(module).read_bytes())[1].decode()
        ordered += [*_with_dependencies(filter(None, needs.split(","))), module]
    return list(dict.fromkeys(ordered))


def _module_file(module):
    return KERNEL.parent / "modules" / f"{module}.ko"


def _quoted(words):
    return shlex.join(map(str, words))
