"""Pictures of audits and of comparisons, as PNG or SVG."""

from treegen.plot.audits import MAX_TREES, plot_audits
from treegen.plot.canvas import format_of
from treegen.plot.comparisons import plot_comparison

__all__ = ["MAX_TREES", "format_of", "plot_audits", "plot_comparison"]
