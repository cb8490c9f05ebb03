"""What differs between the datasets of chapters 2 to 4."""

from humansearch.study.scope import Scope


def varied_fits(scope: Scope) -> dict[str, str]:
    """The last of `development.models`, under each of its variants."""
    development = scope.config.development
    model = development.models[-1]
    scopes = scope.with_variants(development.variants)[1:]
    return {f"fits.{model}.{each.variant}": each.table("fits", model) for each in scopes}
