"""Shows where a coding agent changed code, against where it should have.

>>> import locscope
>>> result = locscope.score(repo="project", reference="main..fix", candidate=patch_text)
>>> result.function.f1, result.function.missed

Results have the fields of the commands' JSON, as attributes and as keys. To score many candidates, use `Task`.
"""

from ._changes import guide, locate, omissions, oracle, score, trace
from ._datasets import guide_tasks, locate_tasks, oracle_tasks, stats
from ._evaluation import Evaluation, evaluate, merge
from ._index import Index, bench, cache, index
from ._native import VERSION as __version__
from ._records import Footprint, Guide, GuidedDataset, Level, Located, Omissions, Record, Score, Stats, Trace
from ._repository import Repository
from ._task import Reward, Task
from .errors import ChangeError, DatasetError, LocscopeError, RepositoryError

__all__ = [
    "ChangeError",
    "DatasetError",
    "Evaluation",
    "Footprint",
    "Guide",
    "GuidedDataset",
    "Index",
    "Level",
    "Located",
    "LocscopeError",
    "Omissions",
    "Record",
    "Repository",
    "RepositoryError",
    "Reward",
    "Score",
    "Stats",
    "Task",
    "Trace",
    "__version__",
    "bench",
    "cache",
    "evaluate",
    "guide",
    "guide_tasks",
    "index",
    "locate",
    "locate_tasks",
    "merge",
    "omissions",
    "oracle",
    "oracle_tasks",
    "score",
    "stats",
    "trace",
]
