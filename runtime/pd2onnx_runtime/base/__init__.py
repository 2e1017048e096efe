"""What every stage needs: errors, dtypes, symbolic sizes, data on disk and progress."""
