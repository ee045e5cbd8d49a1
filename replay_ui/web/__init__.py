"""What every route needs: its context, access, security, errors and downloads, and the server."""
