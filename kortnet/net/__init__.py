"""The network: encrypted links with arrival stamps, the password and discovery."""
