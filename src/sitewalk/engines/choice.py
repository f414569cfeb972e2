"""Picks the engine for a crawl."""

from importlib.util import find_spec

from sitewalk.engines.engine import Engine
from sitewalk.engines.local import LocalEngine
from sitewalk.errors import InputError, missing_extra
from sitewalk.plan import Plan


def engine_for(plan: Plan) -> Engine:
    if plan.settings.cluster is None:
        if plan.settings.render and find_spec("playwright") is None:
            raise missing_extra("--render", "render")
        return LocalEngine(plan)
    if plan.folders:
        raise InputError("A folder is on this machine alone, so --cluster cannot reach it.")
    from sitewalk.engines.cluster import ClusterEngine

    return ClusterEngine(plan.settings.cluster, plan)
