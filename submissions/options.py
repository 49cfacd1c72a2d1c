"""The settings that a user can give a model, checked once."""

from dataclasses import dataclass

from competition.errors import require_between

MAX_FACTORS = 50
MAX_RESTARTS = 10_000


@dataclass(frozen=True)
class PoissonOptions:
    """The paper's model. The defaults are those of its section 4.1, except the stopping rule."""

    team_factors: int = 10  # K1
    conference_factors: int = 10  # K2
    restarts: int = 100
    prior_shape: float = 1.0
    prior_rate: float = 0.1
    home_prior_shape: float = 1.0
    home_prior_rate: float = 1.0
    tolerance: float = 5e-5
    max_iterations: int = 20_000
    random_seed: int = 0

    def __post_init__(self) -> None:
        require_between("--team-factors", self.team_factors, 1, MAX_FACTORS)
        require_between("--conference-factors", self.conference_factors, 0, MAX_FACTORS)
        require_between("--restarts", self.restarts, 1, MAX_RESTARTS)
        for name in ("prior_shape", "prior_rate", "home_prior_shape", "home_prior_rate"):
            require_between("--" + name.replace("_", "-"), getattr(self, name), 0.001, 1_000_000)
        require_between("--tolerance", self.tolerance, 0, 1)
        require_between("--max-iterations", self.max_iterations, 1)
        require_between("--random-seed", self.random_seed, 0)
