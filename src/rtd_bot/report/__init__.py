"""Events into documents: results, corrections, status, drafts, the chronicle, and the check of the dice."""
