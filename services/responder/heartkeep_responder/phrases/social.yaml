farewell: ["Take care of yourself.", "Goodbye for now."]
asks_if_real: ["I'm an AI, not a person."]
heard: ["Thank you for telling me.", "I hear you.", "I'm listening."]
invite: ["What's on your mind most?", "How are you doing with it?", "What has that been like?"]
