"""Every test server starts with this, so that looking up its own address sends nothing."""

import os

from streamlit import net_util


def record():
    with open(os.environ["ADDRESS_LOOKUPS"], "a") as lookups:
        lookups.write("looked up\n")


net_util.get_external_ip = net_util.get_internal_ip = record
